#pragma once

#define VERSION "1.2.0"
