// Cuts a script down to what it takes to show a fault.
#pragma once

#include <functional>

#include "feelsim/analysis/audit/probe.hpp"

namespace feelsim::audit {

using ShowsFault = std::function<bool(const Observation&)>;

/// Stops when no frame or press can go, or once it has sent `frameBudget` frames.
Observation shrink(Subject& subject, Observation seen, const ShowsFault& showsFault, int frameBudget);

}  // namespace feelsim::audit
