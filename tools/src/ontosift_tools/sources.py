"""The flags that say where an index comes from."""

from ontosift import Sources as Sources
from ontosift_tools.flags import flags

source_options = flags(Sources)
raw_source_options = flags(Sources.without("index"))
