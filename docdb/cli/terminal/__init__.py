"""The parts of Rich that draw on a terminal, loaded only when there is one."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
