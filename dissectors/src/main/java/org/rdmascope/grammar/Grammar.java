package org.rdmascope.grammar;

import io.kaitai.struct.KaitaiStream;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.List;
import org.rdmascope.grammar.compile.Sources;
import org.rdmascope.grammar.compile.Spec;
import org.rdmascope.grammar.stream.MessageStream;
import org.rdmascope.packet.dissection.Dissection;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.text.Words;
import org.rdmascope.wire.Field;

/** A compiled grammar of the user's. It keeps nothing between messages, so runs and threads may share it. */
public final class Grammar {
    private static final String PART = "part";
    private static final String FROM_ACTIVE = "from_active";

    private final List<Field> fields;
    private final Shape shape;
    private final Constructor<?> constructor;
    private final List<String> params = new ArrayList<>();

    Grammar(Sources sources, ClassLoader classes, int firstId) throws IOException {
        Spec root = sources.root();
        List<Class<?>> types = new ArrayList<>(List.of(KaitaiStream.class));
        for (Spec param : root.get("params").children()) {
            String name = param.get("id").text();
            String type = param.get("type").text();
            if (!(name.equals(PART) && type.equals("str")) && !(name.equals(FROM_ACTIVE) && type.equals("bool"))) {
                throw param.error("the top level may have the parameters part (str) and from_active (bool); "
                        + "to give " + name + " a value, import this grammar from another that passes it");
            }
            params.add(name);
            types.add(name.equals(PART) ? String.class : boolean.class);
        }
        try {
            ShapeBuilder builder = new ShapeBuilder(sources, classes, firstId);
            shape = builder.root();
            fields = builder.fields();
            constructor = shape.type().getConstructor(types.toArray(new Class<?>[0]));
        } catch (ReflectiveOperationException | LinkageError e) {
            throw root.error("the compiled grammar cannot be loaded: " + e);
        }
    }

    /** Its {@code meta/id}, with which the name of each of its fields begins. */
    public String id() {
        return fields.get(0).name();
    }

    /** The protocol, and then its fields. */
    List<Field> fields() {
        return fields;
    }

    void decode(Payload message, Part part, boolean fromActive, Dissection out) {
        out.addBytes(fields.get(0), message);
        MessageStream stream = new MessageStream(message);
        List<Object> arguments = new ArrayList<>(List.of(stream));
        params.forEach(name -> arguments.add(name.equals(PART) ? Words.of(part) : (Object) fromActive));
        try {
            new MessageWalk(stream.tally(), id())
                    .read(shape, constructor.newInstance(arguments.toArray()), message, out);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
