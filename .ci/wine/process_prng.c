/* Wine 8 lacks bcryptprimitives.dll, from which Rust's standard library takes random bytes. For the test only. */
#include <windows.h>

#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) { return RtlGenRandom(bytes, (ULONG)count); }
