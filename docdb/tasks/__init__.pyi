from . import calling as calling
from . import serving as serving
from . import storing as storing
