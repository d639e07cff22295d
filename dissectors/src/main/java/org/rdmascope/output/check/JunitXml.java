package org.rdmascope.output.check;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.rdmascope.output.check.Decision.Result;
import org.rdmascope.text.Words;

/** The decisions as a JUnit report. What is undecided is an error, since a build counts a skipped test as good. */
public final class JunitXml {
    private JunitXml() {}

    public static void write(String capture, List<Decision> decisions, OutputStream out) throws IOException {
        String suite = legal(Words.printable(capture));
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out, "UTF-8");
            xml.writeStartDocument("UTF-8", "1.0");
            xml.writeCharacters("\n");
            xml.writeStartElement("testsuite");
            xml.writeAttribute("name", suite);
            xml.writeAttribute("tests", Integer.toString(decisions.size()));
            xml.writeAttribute("failures", Long.toString(Decision.count(decisions, Result.FAILED)));
            xml.writeAttribute("errors", Long.toString(Decision.count(decisions, Result.UNDECIDED)));
            for (Decision decision : decisions) {
                xml.writeCharacters("\n  ");
                testCase(suite, decision, xml);
            }
            xml.writeCharacters("\n");
            xml.writeEndElement();
            xml.writeCharacters("\n");
            xml.flush();
        } catch (XMLStreamException e) {
            throw e.getCause() instanceof IOException cause ? cause : new IOException(e);
        }
    }

    private static void testCase(String suite, Decision decision, XMLStreamWriter xml) throws XMLStreamException {
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", suite);
        xml.writeAttribute("name", legal(decision.expectation()));
        xml.writeStartElement(
                switch (decision.result()) {
                    case PASSED -> "system-out";
                    case FAILED -> "failure";
                    case UNDECIDED -> "error";
                });
        if (decision.result() != Result.PASSED) {
            xml.writeAttribute("message", legal(decision.reason()));
        }
        xml.writeCharacters(legal(decision.reason() + "\n" + String.join("\n", decision.evidence())));
        xml.writeEndElement();
        xml.writeEndElement();
    }

    /** The writer escapes markup, but lets through the characters that XML cannot hold. */
    private static String legal(String text) {
        return text.replaceAll("[\\p{Cs}\\x{fffe}\\x{ffff}]", "?");
    }
}
