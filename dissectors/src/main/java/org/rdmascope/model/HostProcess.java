package org.rdmascope.model;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Whose a queue pair or a memory region is, as its host reports.
 *
 * @param name the process's or the kernel module's; null if the host would not tell. Any text can be a process's name
 * @param pid null for a kernel module
 */
public record HostProcess(@Nullable String name, @Nullable Integer pid) implements Serializable {
    public boolean isKernel() {
        return pid == null;
    }

    /** Such as {@code ib_write_bw (pid 1453)} or {@code nvme_rdma (kernel)}. */
    public String describe() {
        if (name == null) {
            return pid == null ? "the kernel" : "pid " + pid;
        }
        return name + (pid == null ? " (kernel)" : " (pid " + pid + ")");
    }
}
