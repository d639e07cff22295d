/** The commands that are about devices. */
package org.rdmascope.cli.live;
