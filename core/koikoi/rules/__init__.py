"""The cards, the `Variant` and its compiler, formulas, and the objects that plugins see."""

import koikoi.kernel  # noqa: F401 - comes first, as it chooses compiled or interpreted modules
