/** The formats in which packets are printed. */
package org.rdmascope.cli.packets.print;
