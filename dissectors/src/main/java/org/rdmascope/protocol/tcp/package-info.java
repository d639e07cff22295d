/** Names the storage and cluster protocols that run on plain TCP, and reads what they say about RDMA. */
package org.rdmascope.protocol.tcp;
