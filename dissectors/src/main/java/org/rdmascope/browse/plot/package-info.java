/** The samples behind the plots, on disk. */
package org.rdmascope.browse.plot;
