<?xml version="1.0" encoding="utf-8"?>
<data>
  <row>
    <index>0</index>
    <a>1.0</a>
    <b>x</b>
  </row>
  <row>
    <index>1</index>
    <a>2.0</a>
    <b>y</b>
  </row>
  <row>
    <index>2</index>
    <a>3.0</a>
    <b>z</b>
  </row>
</data>
