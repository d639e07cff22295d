package org.rdmascope.browse;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.rdmascope.model.ConnectionResult;
import org.rdmascope.model.SetupMessage;
import org.rdmascope.model.Transport;
import org.rdmascope.output.report.ConnectionStory;
import org.rdmascope.output.report.Line;
import org.rdmascope.output.table.Cell;
import org.rdmascope.output.table.Column;
import org.rdmascope.output.table.ColumnType;
import org.rdmascope.output.table.ConnectionWords;
import org.rdmascope.text.Words;

/**
 * A connection as read back from its row: what each end offered, side by side, and what came of it. Texts are safe to
 * show.
 *
 * @param story empty while the connection is still being analysed
 */
public record Handshake(
        int id, String heading, String sequenceName, End active, End passive, List<Term> terms, List<Line> story) {
    /** {@code offerFrame} is 0 if the capture lacks this end's request or reply. */
    public record End(String name, long offerFrame) {}

    /** A value is empty where that end did not state it. */
    public record Term(String name, String active, String passive) {}

    public static final String HEADING = "heading";
    public static final String ACTIVE = "active_end";
    public static final String PASSIVE = "passive_end";
    static final String OFFERS = "offers";
    private static final String STORY = "story";

    static final List<Column<ConnectionResult>> COLUMNS = List.of(
            new Column<>(HEADING, "", ColumnType.TEXT, connection -> Cell.of(ConnectionStory.heading(connection))),
            new Column<>(ACTIVE, "", ColumnType.TEXT, connection -> name(connection.active())),
            new Column<>(PASSIVE, "", ColumnType.TEXT, connection -> name(connection.passive())),
            new Column<>(
                    OFFERS,
                    "",
                    ColumnType.TEXT,
                    connection -> Row.tuple(offer(connection.active()), offer(connection.passive()))),
            new Column<>(
                    STORY,
                    "",
                    ColumnType.TEXT,
                    connection -> Cell.list(
                            ConnectionStory.lines(connection, false),
                            line -> Row.tuple(Cell.of(line.label()), Cell.of(line.text())))),
            new Column<>(
                    DcGroup.KEY,
                    "",
                    ColumnType.TEXT,
                    connection -> connection.dc() == null ? Cell.NULL : Cell.of(DcGroup.name(connection))));

    private static Cell name(ConnectionResult.End end) {
        return Cell.of(end.withQp());
    }

    private static Cell offer(ConnectionResult.End end) {
        SetupMessage offer = end.offer();
        if (offer == null) {
            return Cell.NULL;
        }
        List<ConnectionWords.Term> terms = new ArrayList<>(ConnectionWords.terms(offer));
        String privateData = offer.privateData();
        terms.add(new ConnectionWords.Term("private data", privateData.isEmpty() ? "none" : privateData));
        return Row.tuple(
                Cell.frame(offer.at().frame()),
                Cell.list(terms, term -> Row.tuple(Cell.of(term.name()), Cell.of(term.value()))));
    }

    public static Handshake of(Row row) {
        List<Cell> offers = row.has(OFFERS) ? row.items(OFFERS) : List.of(Cell.NULL, Cell.NULL);
        Map<String, String> asked = terms(offers.get(0));
        Map<String, String> answered = terms(offers.get(1));
        Set<String> names = new LinkedHashSet<>(asked.keySet());
        names.addAll(answered.keySet());
        List<Term> terms = new ArrayList<>();
        names.forEach(name -> terms.add(new Term(name, asked.getOrDefault(name, ""), answered.getOrDefault(name, ""))));
        List<Line> story = new ArrayList<>();
        for (Cell line : row.items(STORY)) {
            story.add(new Line(Row.part(line, 0).plain(), Row.part(line, 1).shown()));
        }
        return new Handshake(
                (int) row.number("id"),
                row.text(HEADING),
                row.text("transport").equals(Words.of(Transport.IWARP)) ? "TCP sequence number" : "PSN",
                new End(row.text(ACTIVE), frame(offers.get(0))),
                new End(row.text(PASSIVE), frame(offers.get(1))),
                terms,
                story);
    }

    private static long frame(Cell offer) {
        return offer instanceof Cell.Null ? 0 : Row.numberOf(Row.part(offer, 0));
    }

    private static Map<String, String> terms(Cell offer) {
        Map<String, String> terms = new LinkedHashMap<>();
        if (!(offer instanceof Cell.Null) && Row.part(offer, 1) instanceof Cell.Items items) {
            items.values()
                    .forEach(term -> terms.put(
                            Row.part(term, 0).plain(), Row.part(term, 1).shown()));
        }
        return terms;
    }
}
