<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="actors" tilewidth="32" tileheight="48" tilecount="6" columns="6" objectalignment="bottom">
 <image source="actors.png" width="192" height="48"/>
 <tile id="0" type="start"/>
 <tile id="1" type="beetle">
  <properties>
   <property name="reach" type="int" value="64"/>
  </properties>
 </tile>
 <tile id="2" type="bat">
  <properties>
   <property name="reach" type="int" value="64"/>
  </properties>
 </tile>
 <tile id="3" type="spark"/>
 <tile id="4" type="lantern"/>
 <tile id="5" type="owl"/>
</tileset>
