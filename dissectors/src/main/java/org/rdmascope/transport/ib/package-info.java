/** Tracks InfiniBand and RoCE: the CM, PSNs, the pairing of queue pairs, and DC. */
package org.rdmascope.transport.ib;
