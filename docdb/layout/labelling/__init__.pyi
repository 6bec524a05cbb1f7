from . import forest_growing as forest_growing
from .corrections import correct as correct
from .corrections import define_labels as define_labels
from .stored_blocks import label_document as label_document
from .training import forget_documents as forget_documents
from .training import train as train
from .training import undo_training as undo_training
