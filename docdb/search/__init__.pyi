from .matching import TextSearch as TextSearch
