// Where the shim is, for a program in the build tree, an installed one, or a user of the library.
#pragma once

// An open descriptor of the shim, or -1.
int shim_open(void);
