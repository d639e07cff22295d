package org.rdmascope.packet.decode;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.rdmascope.wire.View;
import org.rdmascope.wire.WireStream;
import org.rdmascope.wire.gen.Views;

/** The in-place getters against the parsers that Kaitai Struct makes from the same grammars. */
class ViewsTest {
    static Stream<View> views() throws ReflectiveOperationException {
        List<View> views = new ArrayList<>();
        for (Class<?> type : Views.class.getClasses()) {
            var constructor = type.getConstructors()[0];
            for (boolean littleEndian : new boolean[] {true, false}) {
                views.add((View)
                        (constructor.getParameterCount() == 0
                                ? constructor.newInstance()
                                : constructor.newInstance(littleEndian)));
            }
        }
        return views.stream();
    }

    @ParameterizedTest
    @MethodSource("views")
    void everyGetterAgreesWithTheParser(View view) throws ReflectiveOperationException {
        Random random = new Random(1);
        byte[] bytes = new byte[view.header().size()];
        assertThat(view.getClass().getDeclaredMethods()).isNotEmpty();
        for (int round = 0; round < 50; round++) {
            random.nextBytes(bytes);
            view.at(bytes, 0);
            Object stock = view.header().parse(new io.kaitai.struct.ByteBufferKaitaiStream(bytes));
            Object ours = view.header().parse(new WireStream().at(bytes, 0));
            assertAgrees(view, stock);
            assertAgrees(view, ours);
        }
    }

    private static void assertAgrees(View view, Object parser) throws ReflectiveOperationException {
        for (Method getter : view.getClass().getDeclaredMethods()) {
            Object parsed = parser.getClass().getMethod(getter.getName()).invoke(parser);
            if (getter.invoke(view) instanceof View part) {
                assertAgrees(part, parsed);
            } else {
                assertThat(getter.invoke(view)).as("%s", getter).isEqualTo(parsed);
            }
        }
    }
}
