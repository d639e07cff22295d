/** Step 3 of a frame: the trackers put packets in order and yield each message once. Here is what they share. */
package org.rdmascope.transport;
