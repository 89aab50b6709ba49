"""An XML tree as the text of a file."""

import re
from xml.etree.ElementTree import Element, SubElement, tostring

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def declared(xml: str) -> str:
    """With its first line, and without control characters: Python writes them, and then no parser reads it."""
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{_NOT_XML.sub(" ", xml)}\n'


def add(parent: Element, path: str, text: str | None = None, /, **attributes: str) -> Element:
    """Append a chain of elements, such as `name/text`. The last gets the text and the attributes."""
    for tag in path.split("/"):
        parent = SubElement(parent, tag)
    parent.text, parent.attrib = text, attributes
    return parent


def xml_file(root: Element) -> str:
    return declared(tostring(root, "unicode"))
