#pragma once

// `mir-reduce triage`; argv[0] is "triage". Returns the exit status.
int triage_command(int argc, char **argv);
