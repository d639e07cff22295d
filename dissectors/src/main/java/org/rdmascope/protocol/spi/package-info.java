/** What an upper protocol implements, and what it reports to. */
package org.rdmascope.protocol.spi;
