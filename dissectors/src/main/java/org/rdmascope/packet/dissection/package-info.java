/** Records which header and which value lies where in a frame. */
package org.rdmascope.packet.dissection;
