/** RPC-over-RDMA, and NFS. */
package org.rdmascope.protocol.rpc;
