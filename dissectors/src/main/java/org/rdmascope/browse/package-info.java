/** A capture with all its results on disk, for a front end to sort, search and page through. */
package org.rdmascope.browse;
