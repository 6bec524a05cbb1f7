from . import engine as engine
from . import pending as pending
from .runner import Runner as Runner
