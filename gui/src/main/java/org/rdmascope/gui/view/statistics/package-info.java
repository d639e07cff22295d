/** The windows of the Statistics menu: counts over the displayed packets, and the comparison with another capture. */
package org.rdmascope.gui.view.statistics;
