"""Takes out of a page all that it does not show, so that a copy of it gives nothing else away.

Pages often share one dictionary of resources, which then holds every page's images.
"""

import io
from collections.abc import Iterator
from typing import Any, BinaryIO

import pikepdf

from docdb.children import heartbeat
from docdb.errors import InputError
from docdb.reading.pdf.layers import Layers, entry, listed

# What a page needs to be drawn. Thumbnails, threads and writers' private data are not among it.
_PAGE_KEYS = frozenset(
    {"/Type", "/Parent", "/Contents", "/Resources", "/Annots", "/Group", "/Rotate", "/UserUnit"}
    | {"/MediaBox", "/CropBox", "/BleedBox", "/TrimBox", "/ArtBox"}
)
# What may lead from an annotation to the content of other pages.
_ANNOTATION_LINKS = frozenset({"/OC", "/IRT", "/Popup", "/AA", "/Dest"})
_UNSHOWN = 0b100010  # the bits of an annotation's flags for Hidden and NoView
_PAINTS_PATH = frozenset({"S", "s", "f", "F", "f*", "B", "B*", "b", "b*"})
_PAINTS = frozenset({"Tj", "TJ", "'", '"', "Do", "sh", "INLINE IMAGE"})


def pruned(stream: BinaryIO) -> bytes:
    """A PDF with each of its pages pruned."""
    stream.seek(0)
    result = io.BytesIO()
    try:
        with pikepdf.open(stream) as pdf:
            for page in pdf.pages:
                prune(page, Layers(pdf))
                heartbeat()
            pdf.save(result)
    except pikepdf.PdfError as error:
        raise InputError(f"A page of the PDF is too damaged to be copied: {error}") from error
    return result.getvalue()


def prune(page: pikepdf.Page, layers: Layers) -> None:
    """Leave a page only the content that shows, and the resources which that content names."""
    for key in page.obj.keys() - _PAGE_KEYS:
        del page.obj[key]
    pruner, resources = _Pruner(layers), page.obj.get("/Resources")
    page.contents_coalesce()
    page.obj["/Resources"] = pruner.used(resources, [page.obj.get("/Contents")])
    shown = [
        annotation
        for annotation in listed(page.obj.get("/Annots"))
        if not layers.hides(annotation.get("/OC")) and not int(annotation.get("/F", 0)) & _UNSHOWN
    ]
    for annotation in shown:
        for key in annotation.keys() & _ANNOTATION_LINKS:
            del annotation[key]
        if entry(annotation.get("/A"), "/S") not in (None, "/URI"):
            del annotation["/A"]
        for appearance in _values(annotation.get("/AP")):
            for stream in _values(appearance) or [appearance]:
                pruner.visit(stream, resources)
    page.obj["/Annots"] = pikepdf.Array(shown)


class _Pruner:
    """Goes through content streams, and through the forms, patterns and fonts that they name."""

    def __init__(self, layers: Layers) -> None:
        self._layers = layers
        self._visited: set[tuple[int, int]] = set()

    def used(self, resources: Any, streams: list[Any]) -> pikepdf.Dictionary:
        """The resources that some streams name, once their hidden parts are gone."""
        names = {"/DefaultGray", "/DefaultRGB", "/DefaultCMYK"}
        kept: dict[str, dict[str, Any]] = {}
        waiting = [stream for stream in streams if isinstance(stream, pikepdf.Stream)]
        kinds = dict(resources.items()) if isinstance(resources, pikepdf.Dictionary) else {}
        read = set()
        while waiting:
            if (stream := waiting.pop()).objgen in read:
                continue
            read.add(stream.objgen)
            names |= self._names_in(stream, resources)
            for kind, named in kinds.items():
                for name in names - kept.setdefault(kind, {}).keys():
                    if (resource := entry(named, name)) is not None:
                        kept[kind][name] = resource
                        waiting += self._borrowers(resource)
        return pikepdf.Dictionary({kind: pikepdf.Dictionary(each) for kind, each in kept.items()})

    def visit(self, form: Any, resources: Any) -> None:
        """Give a form its own resources; `resources` are those that it would inherit."""
        if isinstance(form, pikepdf.Stream):
            form["/Resources"] = self.used(form.get("/Resources", resources), [form])

    def _borrowers(self, resource: Any) -> list[Any]:
        """Prune a resource. Returns its streams if they draw on the resources of what uses it."""
        if (mask := entry(entry(resource, "/SMask"), "/G")) is not None:
            resource = mask
        if entry(resource, "/Subtype") == "/Form" or entry(resource, "/PatternType") == 1:
            streams = [resource]
        elif not (streams := _values(entry(resource, "/CharProcs"))):
            return []
        if resource.is_indirect and resource.objgen in self._visited:
            return [] if "/Resources" in resource else streams
        self._visited.add(resource.objgen)
        if "/Resources" not in resource:
            return streams
        resource["/Resources"] = self.used(resource["/Resources"], streams)
        return []

    def _names_in(self, stream: pikepdf.Stream, resources: Any) -> set[str]:
        instructions = pikepdf.parse_content_stream(stream)
        if self._layers.hides_any:
            instructions = list(self._shown(instructions, resources))
            stream.write(pikepdf.unparse_content_stream(instructions))
        names = set()
        for each in instructions:
            is_image = isinstance(each, pikepdf.ContentStreamInlineImage)
            operands = _values(each.operands[0].obj) if is_image else each.operands
            names |= {str(operand) for operand in operands if isinstance(operand, pikepdf.Name)}
        return names

    def _shown(self, instructions: list[Any], resources: Any) -> Iterator[Any]:
        """The instructions without what hidden layers paint. What they set still holds after."""
        are_hidden: list[bool] = []  # the marked sections that are open
        for each in instructions:
            operator, last = str(each.operator), [None, *each.operands][-1]
            name = str(last) if isinstance(last, pikepdf.Name) else "/"
            if operator in ("BDC", "BMC"):
                layer = entry(entry(resources, "/Properties"), name)
                are_hidden.append(self._layers.hides(layer))
            if not any(are_hidden):
                drawn = entry(entry(resources, "/XObject"), name) if operator == "Do" else None
                if not self._layers.hides(entry(drawn, "/OC")):
                    yield each
            elif operator in _PAINTS_PATH or operator in ("'", '"'):
                rest = "n" if operator in _PAINTS_PATH else "T*"  # ends the path, or the line
                yield pikepdf.ContentStreamInstruction([], pikepdf.Operator(rest))
            elif operator not in _PAINTS and operator not in ("BDC", "BMC", "EMC"):
                yield each
            if operator == "EMC":
                del are_hidden[-1:]


def _values(dictionary: Any) -> list[Any]:
    is_dictionary = isinstance(dictionary, pikepdf.Dictionary)
    return [value for _, value in dictionary.items()] if is_dictionary else []
