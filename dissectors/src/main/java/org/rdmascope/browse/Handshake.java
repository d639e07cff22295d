package org.rdmascope.browse;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.ConnectionResult;
import org.rdmascope.model.SetupMessage;
import org.rdmascope.output.table.ConnectionWords;
import org.rdmascope.text.Words;

/** What the two ends of a connection offered, side by side. */
public final class Handshake {
    /** A value is empty where that end did not state it. Texts are safe to show. */
    public record Term(String name, String active, String passive) {}

    private Handshake() {}

    public static List<Term> of(ConnectionResult connection) {
        Map<String, String> asked = terms(connection.active().offer());
        Map<String, String> answered = terms(connection.passive().offer());
        return Stream.concat(asked.keySet().stream(), answered.keySet().stream())
                .distinct()
                .map(name -> new Term(name, asked.getOrDefault(name, ""), answered.getOrDefault(name, "")))
                .toList();
    }

    private static Map<String, String> terms(@Nullable SetupMessage offer) {
        Map<String, String> terms = new LinkedHashMap<>();
        if (offer != null) {
            ConnectionWords.terms(offer).forEach(term -> terms.put(term.name(), Words.printable(term.value())));
            terms.put("private data", offer.privateData().isEmpty() ? "none" : offer.privateData());
        }
        return terms;
    }
}
