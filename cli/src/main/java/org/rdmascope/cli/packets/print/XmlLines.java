package org.rdmascope.cli.packets.print;

import java.io.IOException;
import java.io.StringWriter;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.rdmascope.packet.fields.TextBuffer;
import org.rdmascope.text.Version;

/** XML with each element on a line of its own, as the programs that read tshark's expect it. */
final class XmlLines {
    interface Part {
        void write() throws XMLStreamException;
    }

    private final StringWriter written = new StringWriter();
    private final XMLStreamWriter xml;
    private int depth = -1;

    XmlLines() throws IOException {
        try {
            xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(written);
        } catch (XMLStreamException e) {
            throw new IOException(e);
        }
    }

    void print(TextBuffer out, Part part) throws IOException {
        try {
            part.write();
            xml.flush();
        } catch (XMLStreamException e) {
            throw new IOException(e);
        }
        // The writer escapes markup, but lets through the characters that XML cannot hold.
        out.append(written.toString().replace('\ufffe', '?').replace('\uffff', '?'));
        written.getBuffer().setLength(0);
    }

    void begin(String root) throws XMLStreamException {
        xml.writeStartDocument("utf-8", "1.0");
        xml.writeCharacters("\n");
        open(root, "version", "0", "creator", Version.of(XmlLines.class).replaceFirst(" ", "/"));
    }

    /** The attributes are names and values in turn. */
    void open(String name, String... attributes) throws XMLStreamException {
        indent();
        xml.writeStartElement(name);
        finish(attributes);
        depth++;
    }

    void empty(String name, String... attributes) throws XMLStreamException {
        indent();
        xml.writeEmptyElement(name);
        finish(attributes);
    }

    void text(String name, String text) throws XMLStreamException {
        xml.writeStartElement(name);
        xml.writeCharacters(text);
        xml.writeEndElement();
        finish();
    }

    void close() throws XMLStreamException {
        depth--;
        indent();
        xml.writeEndElement();
        finish();
    }

    private void indent() throws XMLStreamException {
        xml.writeCharacters("  ".repeat(Math.max(0, depth)));
    }

    private void finish(String... attributes) throws XMLStreamException {
        for (int i = 0; i < attributes.length; i += 2) {
            xml.writeAttribute(attributes[i], attributes[i + 1]);
        }
        xml.writeCharacters("\n");
    }
}
