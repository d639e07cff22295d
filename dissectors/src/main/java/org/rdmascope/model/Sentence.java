package org.rdmascope.model;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a finding says, with its facts kept as values. Each method fills the next blank of the template:
 *
 * <pre>{@code Sentence.of("{sender} waited {wait}").host(address).nanos(waited)}</pre>
 *
 * A template is always a constant. Text from packets goes into values, where braces mean nothing.
 */
public record Sentence(String template, List<Value> values) implements Serializable {
    public static final Sentence EMPTY = of("");

    /** A value, under the name of its blank. */
    public record Named(String name, Value value) {}

    public static Sentence of(String template) {
        return new Sentence(template, List.of());
    }

    /** Words with no facts in them, which may quote packets. */
    public static Sentence plain(String text) {
        return of("{text}").text(text);
    }

    /** Goes on with more of the template. */
    public Sentence and(String more) {
        return new Sentence(template + more, values);
    }

    /** Goes on with another sentence. Every blank so far must have been filled. */
    public Sentence and(Sentence more) {
        return and("{}").clause(more);
    }

    /** Fills the blank with a whole clause, whose facts become this sentence's. */
    public Sentence clause(Sentence clause) {
        int blank = -1;
        for (int i = 0; i <= values.size(); i++) {
            blank = template.indexOf('{', blank + 1);
        }
        List<Value> all = new ArrayList<>(values);
        all.addAll(clause.values);
        return new Sentence(
                template.substring(0, blank) + clause.template + template.substring(template.indexOf('}', blank) + 1),
                List.copyOf(all));
    }

    public Sentence with(Value value) {
        Value[] all = values.toArray(new Value[values.size() + 1]);
        all[values.size()] = value;
        return new Sentence(template, List.of(all));
    }

    public Sentence host(Address address) {
        return with(new Value.Host(address, null));
    }

    /** A host and, unless it is negative, its port. */
    public Sentence service(Address address, int port) {
        return with(new Value.Host(address, port < 0 ? null : port));
    }

    public Sentence count(long count, String noun) {
        return with(new Value.Count(count, noun));
    }

    public Sentence text(String text) {
        return with(new Value.Text(text));
    }

    public Sentence number(long number) {
        return with(new Value.Quantity(number, Value.Unit.PLAIN));
    }

    public Sentence nanos(long nanos) {
        return with(new Value.Quantity(nanos, Value.Unit.NANOS));
    }

    public Sentence size(long bytes) {
        return with(new Value.Quantity(bytes, Value.Unit.BYTES));
    }

    public Sentence frame(long frame) {
        return with(new Value.Quantity(frame, Value.Unit.FRAME));
    }

    public Sentence key(long key) {
        return with(new Value.Quantity(key, Value.Unit.KEY));
    }

    public Sentence memoryAddress(long address) {
        return with(new Value.Quantity(address, Value.Unit.MEMORY_ADDRESS));
    }

    public Sentence qp(long qp) {
        return with(new Value.Quantity(qp, Value.Unit.QP));
    }

    public Sentence mac(long mac) {
        return with(new Value.Quantity(mac, Value.Unit.MAC));
    }

    public Sentence rate(double bitsPerSecond) {
        return with(new Value.Quantity(Math.round(bitsPerSecond), Value.Unit.BITS_PER_SECOND));
    }

    /** Of 1; it is written as a percentage. */
    public Sentence share(double share) {
        return with(new Value.Quantity(Math.round(1e6 * share), Value.Unit.PARTS_PER_MILLION));
    }

    public List<Named> facts() {
        List<Named> facts = new ArrayList<>();
        int end = 0;
        for (Value value : values) {
            int blank = template.indexOf('{', end);
            end = template.indexOf('}', blank);
            facts.add(new Named(template.substring(blank + 1, end), value));
        }
        return facts;
    }

    public String words() {
        StringBuilder words = new StringBuilder();
        parts().forEach(part -> words.append(part.words()));
        return words.toString();
    }

    /** Its values, with the words between them as texts. */
    public List<Value> parts() {
        List<Value> parts = new ArrayList<>();
        int done = 0;
        for (Value value : values) {
            int blank = template.indexOf('{', done);
            parts.add(new Value.Text(template.substring(done, blank)));
            parts.add(value);
            done = template.indexOf('}', blank) + 1;
        }
        if (template.indexOf('{', done) >= 0) {
            throw new IllegalStateException("a blank is not filled in: " + template);
        }
        parts.add(new Value.Text(template.substring(done)));
        return parts;
    }

    /** Those that it names. */
    public Stream<Address> hosts() {
        return values.stream().filter(Value.Host.class::isInstance).map(host -> ((Value.Host) host).address());
    }

    public boolean namesFrames() {
        return values.stream()
                .anyMatch(value -> value instanceof Value.Quantity number && number.unit() == Value.Unit.FRAME);
    }
}
