/* hold_open FILE MILLISECONDS: keeps a file open for reading, as a game that loads its preset does. */
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

int main(int count, char **arguments) {
    if (count != 3 || !fopen(arguments[1], "rb")) return 1;
    puts("open");
    fflush(stdout);
    Sleep((DWORD)atoi(arguments[2]));
    return 0;
}
