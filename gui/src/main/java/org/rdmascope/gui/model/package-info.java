/** What the window shows and what is selected in it, with no controls, so that it is tested with no window open. */
package org.rdmascope.gui.model;
