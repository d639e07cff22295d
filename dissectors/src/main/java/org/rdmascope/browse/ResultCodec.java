package org.rdmascope.browse;

import com.esotericsoftware.kryo.kryo5.Kryo;
import com.esotericsoftware.kryo.kryo5.Registration;
import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;
import com.esotericsoftware.kryo.kryo5.objenesis.strategy.StdInstantiatorStrategy;
import com.esotericsoftware.kryo.kryo5.serializers.CollectionSerializer;
import com.esotericsoftware.kryo.kryo5.serializers.MapSerializer;
import com.esotericsoftware.kryo.kryo5.util.DefaultClassResolver;
import com.esotericsoftware.kryo.kryo5.util.DefaultInstantiatorStrategy;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * The stored form of results, for the life of one process. A class gets a number when it is first written, so a record
 * costs only its values. One thread encodes, and each other thread has a decoder.
 */
final class ResultCodec<R> {
    /** Above the numbers that Kryo gives to the primitive types. */
    private static final int FIRST_ID = 20;

    private final Class<R> type;
    private final List<Class<?>> classes = new CopyOnWriteArrayList<>();
    private final Output out = new Output(1 << 12, -1);
    private final Kryo encoder = kryo(new Numbering());

    ResultCodec(Class<R> type) {
        this.type = type;
    }

    @SuppressWarnings("rawtypes") // As Kryo declares it.
    private final class Numbering extends DefaultClassResolver {
        @Override
        public Registration registerImplicit(Class type) {
            classes.add(type);
            return kryo.register(type, FIRST_ID + classes.size() - 1);
        }
    }

    /** Collections come back as plain ones in the same order, since Java's unmodifiable ones cannot be filled. */
    private static Kryo kryo(DefaultClassResolver resolver) {
        Kryo kryo = new Kryo(resolver, null) {
            @Override
            @SuppressWarnings("rawtypes") // As Kryo declares it.
            public com.esotericsoftware.kryo.kryo5.Serializer getDefaultSerializer(Class type) {
                return Map.class.isAssignableFrom(type)
                        ? new Maps()
                        : Collection.class.isAssignableFrom(type)
                                ? new ListsAndSets()
                                : super.getDefaultSerializer(type);
            }
        };
        kryo.setRegistrationRequired(false);
        kryo.setOptimizedGenerics(false);
        kryo.setInstantiatorStrategy(new DefaultInstantiatorStrategy(new StdInstantiatorStrategy()));
        return kryo;
    }

    private static final class ListsAndSets extends CollectionSerializer<Collection<Object>> {
        @Override
        protected Collection<Object> create(Kryo kryo, Input in, Class<? extends Collection<Object>> type, int size) {
            return Set.class.isAssignableFrom(type) ? new LinkedHashSet<>() : new ArrayList<>(size);
        }
    }

    private static final class Maps extends MapSerializer<Map<Object, Object>> {
        @Override
        protected Map<Object, Object> create(Kryo kryo, Input in, Class<? extends Map<Object, Object>> type, int size) {
            return new LinkedHashMap<>();
        }
    }

    byte[] encode(R result) {
        out.reset();
        encoder.writeObject(out, result);
        return out.toBytes();
    }

    final class Decoder {
        private final Kryo kryo = kryo(new DefaultClassResolver());
        private final Input in = new Input();
        private int known;

        @SuppressWarnings("ByteBufferBackingArray") // The store's buffers are on the heap, and the offset is added.
        R decode(ByteBuffer record) {
            for (; known < classes.size(); known++) {
                kryo.register(classes.get(known), FIRST_ID + known);
            }
            in.setBuffer(record.array(), record.arrayOffset() + record.position(), record.remaining());
            return kryo.readObject(in, type);
        }
    }
}
