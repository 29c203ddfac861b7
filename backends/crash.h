// In a worker: leaves word of a fatal signal, and of where it struck, for the backend to read.
#pragma once

// The frame of code that lies in no library, such as a compiled shader.
#define CRASH_GENERATED_CODE "(generated) code"

#include "backends/channel.h"

void crash_catch(WorkerStatus *status);
