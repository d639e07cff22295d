/**
 * What a host says of its own RDMA resources and counters: the {@link org.rdmascope.source.host.HostSnapshot}, its JSON
 * and its pcapng block, and the {@code rdma} program that it is read from. docs/host.md describes the format.
 */
package org.rdmascope.source.host;
