#ifndef TESTS_EXPECT_H
#define TESTS_EXPECT_H

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static int expectations = 0;

#define EXPECT(fact) \
    (void)((expectations++, (fact)) || (printf("FAIL %s:%d: %s\n", __FILE__, __LINE__, #fact), exit(1), 0))

#define EXPECT_NEAR(actual, expected) EXPECT(fabs((actual) - (expected)) < 1e-6)

#endif
