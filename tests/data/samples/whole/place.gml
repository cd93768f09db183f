<?xml version="1.0" encoding="utf-8" ?>
<ogr:FeatureCollection
     gml:id="aFeatureCollection"
     xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
     xsi:schemaLocation="http://ogr.maptools.org/ place.xsd"
     xmlns:ogr="http://ogr.maptools.org/"
     xmlns:gml="http://www.opengis.net/gml/3.2">
  <gml:boundedBy><gml:Envelope><gml:lowerCorner>1 2</gml:lowerCorner><gml:upperCorner>1 2</gml:upperCorner></gml:Envelope></gml:boundedBy>
                                                                                                                                                                                                                   
  <ogr:featureMember>
    <ogr:place gml:id="place.0">
      <gml:boundedBy><gml:Envelope><gml:lowerCorner>1 2</gml:lowerCorner><gml:upperCorner>1 2</gml:upperCorner></gml:Envelope></gml:boundedBy>
      <ogr:geometryProperty><gml:Point gml:id="place.geom.0"><gml:pos>1 2</gml:pos></gml:Point></ogr:geometryProperty>
      <ogr:name>a</ogr:name>
      <ogr:x>1</ogr:x>
      <ogr:y>2</ogr:y>
    </ogr:place>
  </ogr:featureMember>
</ogr:FeatureCollection>
