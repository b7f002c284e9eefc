// The WebAssembly is inside this module, so no server, header or bundler has to know of it.

import module from "../generated/core.bin";
import { initSync } from "../generated/core.js";

initSync({ module });

export * from "./api.js";
