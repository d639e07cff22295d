/** Packets, with tshark's flags. */
package org.rdmascope.cli.packets;
