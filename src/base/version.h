#pragma once

#define VERSION "1.1.0"
