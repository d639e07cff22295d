/** Tracks iWARP: TCP, MPA framing, DDP and RDMAP. */
package org.rdmascope.transport.iwarp;
