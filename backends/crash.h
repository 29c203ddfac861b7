// In a worker: leaves word of a fatal signal, and of where it struck, for the backend to read.
#pragma once

#include "backends/channel.h"

void crash_catch(WorkerStatus *status);
