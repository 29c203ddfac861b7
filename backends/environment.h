// The variables of a process that loads a route's driver.
#pragma once

#include "backends/route.h"
#include "base/arguments.h"

// Our own, under the route's, those that turn shader caches off and those that name the driver at
// Route.device's manifest. Each is NAME=VALUE, and NULL ends them.
Arguments driver_environment(const Route *route);
