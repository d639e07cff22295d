/** Reads and writes pcap, pcapng and ERF files, compressed or not, one or several as one. */
package org.rdmascope.source.file;
