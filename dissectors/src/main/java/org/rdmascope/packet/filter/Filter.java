package org.rdmascope.packet.filter;

import java.util.List;
import java.util.function.Predicate;
import org.rdmascope.packet.dissection.GrammarFields;
import org.rdmascope.packet.fields.DissectedFrame;
import org.rdmascope.wire.Field;

/** A compiled display filter. It reuses its buffers, so compile one for each thread. */
public final class Filter implements Predicate<DissectedFrame> {
    public static final int MAX_LENGTH = 65_536;
    public static final int MAX_DEPTH = 100;

    private final String text;
    private final PacketFields source;
    private final Expression expression;

    private Filter(String text, GrammarFields own) throws FilterException {
        source = new PacketFields(own);
        this.text = text;
        expression = Expression.compile(text, source);
    }

    /** A blank text matches every frame. */
    public static Filter compile(String text) throws FilterException {
        return compile(text, GrammarFields.NONE);
    }

    public static Filter compile(String text, GrammarFields own) throws FilterException {
        return new Filter(text, own);
    }

    /** It reads the packet that was tested last. */
    public Expression expression() {
        return expression;
    }

    /** The same filter, for another thread. */
    public Filter twin() {
        try {
            return compile(text, source.own);
        } catch (FilterException e) {
            throw new IllegalStateException("it compiled before", e);
        }
    }

    @Override
    public boolean test(DissectedFrame packet) {
        source.packet = packet;
        return expression.holds();
    }

    /** The fields that it reads. */
    public List<Field> fields() {
        return expression.fields();
    }
}
