"""An XML tree as the text of a file."""

import re
from xml.etree.ElementTree import Element, SubElement, tostring

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_CONTROLS = bytes(32 if code < 32 and code not in b"\t\n\r" else code for code in range(256))


def _legal(xml: str) -> str:
    """Without control characters: Python writes them, and then no parser reads the file."""
    return _NOT_XML.sub(" ", xml)


def add(parent: Element, path: str, text: str | None = None, /, **attributes: str) -> Element:
    """Append a chain of elements, such as `name/text`. The last gets the text and the attributes."""
    for tag in path.split("/"):
        parent = SubElement(parent, tag)
    parent.text, parent.attrib = text, attributes
    return parent


def xml_file(root: Element) -> str:
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{_legal(tostring(root, "unicode"))}\n'


def xml_bytes(piece: str) -> bytes:
    """A piece of a file that a template wrote."""
    data = str.encode(piece, errors="surrogatepass")
    if b"\xed" in data or b"\xef" in data:  # as a surrogate and U+FFFE begin; the search takes far longer
        return _legal(piece).encode()
    return data.translate(_CONTROLS)
