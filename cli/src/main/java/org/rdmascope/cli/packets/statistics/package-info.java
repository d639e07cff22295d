/** The statistics of {@code -z}. */
package org.rdmascope.cli.packets.statistics;
