from .importing import import_properties as import_properties
from .listing import list_properties as list_properties
from .listing import remove_properties as remove_properties
