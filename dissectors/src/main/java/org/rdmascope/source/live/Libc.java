package org.rdmascope.source.live;

import com.sun.jna.Function;
import com.sun.jna.LastErrorException;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import java.io.IOException;
import java.util.concurrent.TimeUnit;

/** The calls to Linux that capturing needs and Java lacks. */
final class Libc {
    private static final NativeLibrary C = NativeLibrary.getProcess();

    private static final int MFD_CLOEXEC = 1;
    private static final int PUNCH_HOLE_AND_KEEP_SIZE = 3;
    private static final int RLIMIT_FSIZE = 1;

    private static final int SCHED_OTHER = 0;
    private static final int SCHED_RR = 2;
    private static final int SCHED_RESET_ON_FORK = 0x40000000;

    /** Java does not use it, and a program ignores it by default. */
    private static final int SIGURG = 23;

    static {
        // The signal has only to interrupt a system call, so any harmless function serves as its handler.
        C.getFunction("signal").invokeVoid(new Object[] {SIGURG, C.getFunction("getpid")});
        call("siginterrupt", SIGURG, 1);
    }

    private Libc() {}

    private static int call(String name, Object... arguments) {
        return C.getFunction(name).invokeInt(arguments);
    }

    /** The descriptor of a new file that is in memory and has no name. */
    static int memoryFile() throws IOException {
        try {
            return C.getFunction("memfd_create", Function.THROW_LAST_ERROR)
                    .invokeInt(new Object[] {"rdmascope", MFD_CLOEXEC});
        } catch (LastErrorException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    /** Frees a part of a file. What follows keeps its place. */
    static void punchHole(int descriptor, long offset, long length) {
        call("fallocate64", descriptor, PUNCH_HOLE_AND_KEEP_SIZE, offset, length);
    }

    /** The size that 'ulimit -f' allows a file. */
    static long largestFile() {
        long[] limits = {-1, -1};
        call("getrlimit64", RLIMIT_FSIZE, limits);
        return limits[0] < 0 ? Long.MAX_VALUE : limits[0];
    }

    static void close(int descriptor) {
        call("close", descriptor);
    }

    static Pointer currentThread() {
        return C.getFunction("pthread_self").invokePointer(new Object[0]);
    }

    /** Ends the system call that a thread waits in. The thread must not have ended. */
    static void interrupt(Pointer thread) {
        call("pthread_kill", thread, SIGURG);
    }

    /** The lowest real-time priority, or the ordinary one. Returns whether that was allowed. */
    static boolean setRealTime(Pointer thread, boolean isRealTime) {
        int policy = (isRealTime ? SCHED_RR : SCHED_OTHER) | SCHED_RESET_ON_FORK;
        return call("pthread_setschedparam", thread, policy, new int[] {isRealTime ? 1 : 0}) == 0;
    }

    static long processorNanos(Pointer thread) {
        int[] clock = new int[1];
        long[] time = new long[2];
        call("pthread_getcpuclockid", thread, clock);
        call("clock_gettime", clock[0], time);
        return TimeUnit.SECONDS.toNanos(time[0]) + time[1];
    }
}
