<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="cave" tilewidth="2" tileheight="2" tilecount="4" columns="4">
 <image source="tiles.png" width="8" height="2"/>
 <tile id="0">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="1" type="enemy">
  <properties>
   <property name="flies" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="2">
  <objectgroup>
   <object id="1" x="0" y="0" width="1" height="2"/>
   <object id="2" x="1" y="1">
    <point/>
   </object>
  </objectgroup>
 </tile>
 <tile id="3" type="One way">
  <animation>
   <frame tileid="3" duration="110"/>
   <frame tileid="0" duration="90"/>
  </animation>
 </tile>
</tileset>
