// In a worker: records a fatal signal and its stack, for the backend to read.
#pragma once

#include "backends/channel.h"

// The frame of code that lies in no library, such as a compiled shader.
#define CRASH_GENERATED_CODE "(generated) code"

void crash_catch(WorkerStatus *status);
