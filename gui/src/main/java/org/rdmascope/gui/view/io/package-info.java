/** The I/O tab: the commands, where their time goes, and what sets some of them apart. */
package org.rdmascope.gui.view.io;
