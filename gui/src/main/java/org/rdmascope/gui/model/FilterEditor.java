package org.rdmascope.gui.model;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.rdmascope.gui.settings.Preferences;
import org.rdmascope.packet.fields.FieldNames;
import org.rdmascope.packet.filter.Filter;
import org.rdmascope.packet.filter.FilterException;
import org.rdmascope.wire.Field;

/** The text of the filter bar: whether it is a filter, and how it could go on. */
public final class FilterEditor {
    private static final int COMPLETIONS = 40;

    /** How a condition joins the filter that is there, as in Wireshark's Apply as Filter. */
    public enum Join {
        SELECTED("Selected", "", false),
        NOT_SELECTED("Not Selected", "", true),
        AND("…and Selected", "&&", false),
        OR("…or Selected", "||", false),
        AND_NOT("…and not Selected", "&&", true),
        OR_NOT("…or not Selected", "||", true);

        public final String title;
        private final String operator;
        private final boolean negates;

        Join(String title, String operator, boolean negates) {
            this.title = title;
            this.operator = operator;
            this.negates = negates;
        }

        String of(String present, String condition) {
            String term = negates ? "!(" + condition + ")" : condition;
            return operator.isEmpty() || present.isBlank()
                    ? term
                    : "(" + present + ") " + operator + " " + (negates ? term : "(" + term + ")");
        }
    }

    /** {@code text} replaces the characters from {@code start} up to {@code end}. */
    public record Completion(String text, String meaning, int start, int end) {}

    public final StringProperty text = new SimpleStringProperty("");

    /** Null while the text is a filter. */
    public final ObjectProperty<FilterException> fault = new SimpleObjectProperty<>();

    private final PacketList list;
    private final List<Field> fields;
    private final Preferences preferences;

    FilterEditor(PacketList list, Preferences preferences) {
        this.list = list;
        fields = FieldNames.sorted(list.grammarFields());
        this.preferences = preferences;
        text.subscribe(this::validate);
        list.filter.addListener((property, before, now) -> text.set(now));
    }

    private void validate(String typed) {
        try {
            Filter unused = Filter.compile(typed, list.grammarFields());
            fault.set(null);
        } catch (FilterException e) {
            fault.set(e);
        }
    }

    /** Returns false, and changes nothing, if the text is no filter. */
    public boolean apply() {
        if (fault.get() != null) {
            return false;
        }
        list.applyKnownFilter(text.get());
        if (!list.filter.get().isEmpty()) {
            preferences.filtered(list.filter.get());
        }
        return true;
    }

    public boolean apply(String filter) {
        text.set(filter);
        return apply();
    }

    public void prepare(Join join, String condition) {
        text.set(join.of(text.get(), condition));
    }

    /** Names that begin with the word before the caret, and then names that contain it. */
    public List<Completion> completions(int caret) {
        String typed = text.get();
        int start = Math.min(caret, typed.length());
        int end = start;
        while (start > 0 && isNameCharacter(typed.charAt(start - 1))) {
            start--;
        }
        String word = typed.substring(start, end).toLowerCase(Locale.ROOT);
        while (end < typed.length() && isNameCharacter(typed.charAt(end))) {
            end++;
        }
        String before = typed.substring(0, start);
        boolean quoted =
                before.replace("\\\"", "").chars().filter(c -> c == '"').count() % 2 == 1;
        if (word.isEmpty()
                || Character.isDigit(word.charAt(0))
                || quoted
                || Set.of("and", "or", "not", "in", "eq", "ne", "lt", "le", "gt", "ge")
                        .contains(word)) {
            return List.of();
        }
        int from = start;
        int to = end;
        List<Completion> found = Stream.concat(
                        fields.stream().filter(field -> field.name().startsWith(word)),
                        fields.stream()
                                .filter(field ->
                                        word.length() > 2 && field.name().contains(word)))
                .distinct()
                .limit(COMPLETIONS)
                .map(field -> new Completion(field.name(), field.label(), from, to))
                .toList();
        return found.size() == 1 && found.get(0).text().equals(word) ? List.of() : found;
    }

    private static boolean isNameCharacter(char c) {
        return Character.isLetterOrDigit(c) || c == '.' || c == '_' || c == '-';
    }

    /** Returns where the caret belongs. */
    public int complete(Completion completion) {
        String typed = text.get();
        text.set(typed.substring(0, completion.start()) + completion.text() + typed.substring(completion.end()));
        return completion.start() + completion.text().length();
    }
}
