from .training import Example as Example
from .training import Score as Score
from .training import learn as learn
