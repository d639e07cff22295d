package org.rdmascope.cli.terminal;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;

/**
 * Takes over SIGINT, SIGTERM and SIGHUP until it is closed. A shutdown hook could neither tell a second Ctrl-C nor
 * choose the exit status. {@code sun.misc.Signal} is reached by reflection since naming it draws a warning that
 * cannot be turned off.
 */
public final class Signals implements AutoCloseable {
    private record Replaced(Object signal, Object handler) {}

    private final Method install;
    private final List<Replaced> replaced = new ArrayList<>();

    /** The action is told how many signals there have been. */
    public Signals(IntConsumer action) {
        AtomicInteger count = new AtomicInteger();
        try {
            Class<?> signalType = Class.forName("sun.misc.Signal");
            Class<?> handlerType = Class.forName("sun.misc.SignalHandler");
            install = signalType.getMethod("handle", signalType, handlerType);
            Object handler = Proxy.newProxyInstance(
                    Signals.class.getClassLoader(), new Class<?>[] {handlerType}, (proxy, method, arguments) -> {
                        if (method.getDeclaringClass() == Object.class) {
                            return method.invoke(this, arguments);
                        }
                        action.accept(count.incrementAndGet());
                        return null;
                    });
            for (String name : List.of("INT", "TERM", "HUP")) {
                try {
                    Object signal = signalType.getConstructor(String.class).newInstance(name);
                    replaced.add(new Replaced(signal, install.invoke(null, signal, handler)));
                } catch (InvocationTargetException e) {
                    // This system has no such signal, or -Xrs has left it to the system.
                }
            }
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("this Java lacks the module jdk.unsupported", e);
        }
    }

    @Override
    public void close() {
        try {
            for (Replaced earlier : replaced) {
                install.invoke(null, earlier.signal(), earlier.handler());
            }
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("a signal's handler cannot be put back", e);
        }
    }
}
